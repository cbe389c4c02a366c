import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Sensor } from '../../wasm/api/report.ts';
import { HEAD_REACH, headOutline } from '../figures/head.ts';
import { Chips, toggled } from './chips.tsx';
import { useForm } from './context.ts';
import { listOf } from './field.ts';
import { type InputProps, ListInput } from './inputs.tsx';

const RADIUS = 120;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const distance = (a: Sensor, b: Sensor): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The nearest sensor in a direction, where straying sideways counts for more. */
function neighbour(sensors: Sensor[], from: Sensor, [right, up]: [number, number]): Sensor | undefined {
  const ahead = ({ x, y }: Sensor): number => (x - from.x) * right + (y - from.y) * up;
  const cost = (sensor: Sensor): number => 3 * distance(sensor, from) - 2 * ahead(sensor);
  return sensors.filter((sensor) => ahead(sensor) > 0.02).sort((a, b) => cost(a) - cost(b))[0];
}

function dotRadius(sensors: Sensor[]): number {
  const gaps = sensors.map((sensor) =>
    Math.min(...sensors.map((other) => (other === sensor ? 1 : distance(sensor, other)))),
  );
  const usual = gaps.sort((a, b) => a - b)[gaps.length >> 2] ?? 1;
  return Math.min(14, Math.max(4, 0.49 * usual * RADIUS));
}

interface HeadProps {
  label: string;
  sensors: Sensor[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** One stop for the Tab key: arrows move over the head, and Space picks. */
function Head({ label, sensors, chosen, onChange }: HeadProps): JSX.Element {
  const [focused, setFocused] = useState(0);
  const radius = dotRadius(sensors);
  const reach =
    Math.max(HEAD_REACH * RADIUS, ...sensors.map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) * RADIUS + radius)) +
    2;
  const onKey = (event: KeyboardEvent, sensor: Sensor): void => {
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const next = sensors.indexOf(neighbour(sensors, sensor, direction) ?? sensor);
      (event.currentTarget as SVGElement).parentElement?.querySelectorAll('g')[next]?.focus();
      setFocused(next);
    } else if (event.key === ' ' || event.key === 'Enter') {
      onChange(toggled(chosen, sensor.name));
    } else {
      return;
    }
    event.preventDefault();
  };
  return (
    <svg
      class="head-picker"
      viewBox={`${-reach} ${-reach} ${2 * reach} ${2 * reach}`}
      role="group"
      aria-label={`${label} on the head`}
    >
      <path d={headOutline(RADIUS)} />
      {sensors.map((sensor, index) => (
        <g
          key={sensor.name}
          role="checkbox"
          aria-label={sensor.name}
          aria-checked={chosen.includes(sensor.name)}
          tabindex={index === Math.min(focused, sensors.length - 1) ? 0 : -1}
          transform={`translate(${sensor.x * RADIUS},${-sensor.y * RADIUS})`}
          onClick={() => {
            onChange(toggled(chosen, sensor.name));
          }}
          onKeyDown={(event) => {
            onKey(event, sensor);
          }}
        >
          <title>{sensor.name}</title>
          <circle r={radius} />
          <text dy="0.35em" font-size={radius * 0.78}>
            {sensor.name.slice(0, 4)}
          </text>
        </g>
      ))}
    </svg>
  );
}

export function ChannelsInput({ field, label }: InputProps): JSX.Element {
  const { sensors, unplaced } = useForm().contents;
  const known = [...sensors.map(({ name }) => name), ...unplaced];
  const chosen = listOf<string>(field.value).map(
    (name) => known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name,
  );
  const onChange = (names: string[]): void => {
    field.set(names.length === 0 && field.parameter.initial === null ? null : names);
  };
  return (
    <div class="channels">
      {sensors.length > 0 && <Head label={label} sensors={sensors} chosen={chosen} onChange={onChange} />}
      {unplaced.length > 0 && (
        <Chips label={`${label} without a position`} options={unplaced} chosen={chosen} onChange={onChange} />
      )}
      <ListInput field={field} label={label} />
    </div>
  );
}
