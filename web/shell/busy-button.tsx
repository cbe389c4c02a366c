import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { attempt } from './notices.ts';

interface BusyButtonProps {
  action: () => Promise<unknown>;
  busyText: string;
  class?: string;
  children: ComponentChildren;
}

/** A button whose work takes a moment. It keeps the focus meanwhile, and ignores further clicks. */
export function BusyButton({ action, busyText, children, ...rest }: BusyButtonProps): JSX.Element {
  const [busy, setBusy] = useState(false);
  const begin = (): void => {
    if (busy) return;
    setBusy(true);
    attempt(() =>
      action().finally(() => {
        setBusy(false);
      }),
    );
  };
  return (
    <button type="button" aria-busy={busy} onClick={begin} {...rest}>
      {busy ? busyText : children}
    </button>
  );
}
