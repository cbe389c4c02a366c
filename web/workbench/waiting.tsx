import type { JSX } from 'preact';

interface WaitingProps {
  children: string;
  /** Where the work can tell how far it has come. */
  share?: number;
  onCancel?: () => void;
}

/** It shows only once the wait can be felt. */
export function Waiting({ children, share, onCancel }: WaitingProps): JSX.Element {
  return (
    <div class="row waiting">
      <span class="muted" role="status">
        {children}
      </span>
      <progress aria-label={children} value={share} />
      {onCancel && (
        <button type="button" class="quiet" onClick={onCancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
