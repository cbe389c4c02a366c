import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { resultBlocks } from '../../wasm/api/digest.ts';
import type { Changes } from '../../wasm/api/recipe.ts';
import type { Block } from '../../wasm/api/report.ts';
import { Blocks } from '../blocks/blocks.tsx';
import { Slider } from '../blocks/slider.tsx';
import { Engine, engine as mainEngine, type Simulation } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { DropZone } from '../files/drop-zone.tsx';
import { files } from '../files/store.ts';
import { hrefOfRecipe } from '../links/use-link.ts';
import { RunStatus, useRun } from '../run/use-run.ts';
import { Fault } from '../shell/fault.tsx';
import { type Live, parseLive } from './live.ts';

/** Simulated data has engines of its own, so that a lesson never touches the reader's open files. */
const engines = new Map<string, Promise<Engine>>();

function engineFor(simulation?: Simulation): Promise<Engine> {
  if (!simulation) return Promise.resolve(mainEngine);
  const key = JSON.stringify(simulation);
  const engine = engines.get(key) ?? mainEngine.simulate(simulation).then((made) => new Engine(signal(made)));
  engines.set(key, engine);
  return engine;
}

export function endLessonEngines(): void {
  for (const engine of engines.values())
    void Promise.allSettled([
      engine.then((started) => {
        started.replace();
      }),
    ]);
  engines.clear();
}

function shownOf(blocks: Block[], show?: string[]): Block[] {
  return show?.flatMap((id) => blocks.filter((block) => block.id === id)) ?? resultBlocks(blocks);
}

function Running({ live, engine }: { live: Live; engine: Engine }): JSX.Element {
  const { sliders, show, simulate } = live;
  const [places, setPlaces] = useState(sliders.map(({ first }) => first));
  const stops = sliders.map((slider, at) => slider.stops[places[at] ?? 0]);
  const changes = Object.assign({}, ...stops.map((stop) => stop?.changes)) as Changes;
  const { value: recipe, problem } = useAnswer(() => engine.call('changeRecipe', live.recipe, changes), [places]);
  const run = useRun(recipe, { engine });
  const results = run.results.value;
  const blocks = useMemo(() => shownOf(results?.blocks ?? [], show), [results, show]);
  return (
    <div class="live panel report" aria-busy={run.running.value} data-digest={run.report.value?.digest}>
      {sliders.map(({ label, stops: { length } }, at) => (
        <Slider
          key={label}
          label={label}
          stops={length}
          place={places[at] ?? 0}
          text={stops[at]?.name ?? ''}
          onMove={(place) => {
            setPlaces(places.with(at, place));
          }}
        />
      ))}
      {problem && <Fault>{problem.message}</Fault>}
      {!simulate && files.value.length === 0 && <DropZone />}
      <Blocks blocks={blocks} />
      <RunStatus run={run} />
      <p class="muted">
        {results?.simulated && 'Simulated data. '}
        {recipe && <a href={hrefOfRecipe(recipe)}>Run this on your own recordings</a>}
      </p>
    </div>
  );
}

/** A recipe in a lesson, which runs again as its sliders move. */
export function LiveRecipe({ text }: { text: string }): JSX.Element {
  const { value, problem } = useAnswer(async () => {
    const live = parseLive(text);
    return { live, engine: await engineFor(live.simulate) };
  }, [text]);
  if (problem) return <Fault>This lesson’s recipe can’t be run. {problem.message}</Fault>;
  return value ? <Running {...value} /> : <div class="live panel waiting muted">Preparing the data…</div>;
}
