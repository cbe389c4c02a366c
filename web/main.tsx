import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import { render } from 'preact';
import { engine } from './engine/client.ts';
import { acceptDrops } from './files/window-drop.ts';
import { isolate, keepForOffline } from './hosting/hosting.ts';
import { App } from './shell/app.tsx';
import { attempt } from './shell/notices.ts';

await isolate();
acceptDrops();
render(<App />, document.body.appendChild(document.createElement('div')));
// Starts the engine and its threads ahead of the first drop.
attempt(() => engine.threads().then(keepForOffline));
