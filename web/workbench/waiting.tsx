import type { JSX } from 'preact';

/** For work that can't tell how far it has come. It shows only once the wait can be felt. */
export function Waiting({ children, onCancel }: { children: string; onCancel?: () => void }): JSX.Element {
  return (
    <div class="row waiting">
      <span class="muted" role="status">
        {children}
      </span>
      <progress aria-label={children} />
      {onCancel && (
        <button type="button" class="quiet" onClick={onCancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
