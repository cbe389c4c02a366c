import type { ComponentChildren, JSX } from 'preact';

/** Says what went wrong, and has screen readers announce it. */
export function Fault({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="fault" role="alert">
      {children}
    </p>
  );
}
