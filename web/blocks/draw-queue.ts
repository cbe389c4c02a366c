type Drawing = () => Promise<void>;

const waiting = new Map<Element, Drawing>();
let draining = false;

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

async function drain(): Promise<void> {
  draining = true;
  while (waiting.size > 0) {
    await new Promise((resume) => setTimeout(resume));
    const next = [...waiting].find(([element]) => isOnScreen(element)) ?? [...waiting][0];
    if (next) {
      waiting.delete(next[0]);
      await next[1]();
    }
  }
  draining = false;
}

/**
 * Draws one figure to a task, those on the screen first, so that the page stays responsive. A later drawing for an
 * element replaces one that still waits. Returns a function that withdraws it.
 */
export function queueDrawing(element: Element, drawing: Drawing): () => void {
  waiting.set(element, drawing);
  if (!draining) {
    void drain();
  }
  return () => waiting.delete(element);
}
