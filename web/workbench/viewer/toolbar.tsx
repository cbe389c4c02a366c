import type { JSX } from 'preact';

export type Tool = 'move' | 'stretch' | 'event';

const TOOLS: Record<Tool, string> = { move: 'Move', stretch: 'Mark a bad stretch', event: 'Add an event' };

interface ToolbarProps {
  tool: Tool;
  /** Absent while nothing can be marked. */
  onTool?: (tool: Tool) => void;
  eventLabel: string;
  onEventLabel: (label: string) => void;
  zoom: (factor: number) => void;
  magnify: (larger: boolean) => void;
  /** Absent where all channels fit. */
  channels?: { text: string; turn: (direction: number) => void };
}

function Pair({
  name,
  labels,
  signs = ['−', '+'],
  act,
}: {
  name: string;
  labels: [string, string];
  signs?: string[];
  act: (direction: number) => void;
}): JSX.Element {
  return (
    <span class="pair">
      {name}
      {labels.map((label, at) => (
        <button key={label} type="button" class="chip" aria-label={label} title={label} onClick={() => act(2 * at - 1)}>
          {signs[at]}
        </button>
      ))}
    </span>
  );
}

export function Toolbar({
  tool,
  onTool,
  eventLabel,
  onEventLabel,
  zoom,
  magnify,
  channels,
}: ToolbarProps): JSX.Element {
  return (
    <div class="row toolbar">
      <span class="pair" role="group" aria-label="What a drag does">
        {(Object.entries(TOOLS) as [Tool, string][]).map(([name, label]) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-pressed={name === tool}
            disabled={!onTool}
            onClick={() => onTool?.(name)}
          >
            {label}
          </button>
        ))}
      </span>
      {tool === 'event' && (
        <input
          aria-label="The new event's label"
          size={10}
          value={eventLabel}
          onInput={(event) => onEventLabel(event.currentTarget.value)}
        />
      )}
      <Pair name="Time" labels={['Zoom out', 'Zoom in']} act={(direction) => zoom(2 ** -direction)} />
      <Pair name="Height" labels={['Flatter traces', 'Taller traces']} act={(direction) => magnify(direction > 0)} />
      {channels && (
        <Pair
          name={`Channels ${channels.text}`}
          labels={['Earlier channels', 'Later channels']}
          signs={['↑', '↓']}
          act={channels.turn}
        />
      )}
    </div>
  );
}
