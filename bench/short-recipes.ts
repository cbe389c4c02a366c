import type { Changes, SimulatedLayout, SimulationOptions } from '../wasm/api/index.ts';

export type Simulation = [SimulatedLayout, SimulationOptions];

const MOTOR: Simulation = ['motor-imagery', { subjects: 2, runs: 6, trials: 6 }];
const DEAP: Simulation = ['deap', { subjects: 3, trials: 20 }];
const GRASP: Simulation = ['grasp', { subjects: 2, runs: 2, trials: 2 }];

const FEW_CHANNELS = { 'steps.channels.names': ['FC3', 'FC4', 'C3', 'Cz', 'C4', 'CP3', 'CP4', 'Pz'] };
const TWO_STEPS = { 'model.steps': 2, 'model.batch': 4, 'model.validationWindows': 16, stride: 64, reliance: false };
const SMALL_NETWORK = { ...TWO_STEPS, 'model.window': 64, 'model.network.widths': [16, 16] };
const FEW_RATES = { only: ['lr1e-4', 'lr1e-2', 'seed1'] };

/** The simulated data for each built-in recipe, and the changes that make it short. The first that matches holds. */
const SHORTENINGS: [RegExp, Simulation, Changes][] = [
  [/^motor-imagery\/moabb/, MOTOR, FEW_CHANNELS],
  [/^(motor-imagery|explore)/, MOTOR, {}],
  [/^biometrics\/across-runs/, MOTOR, FEW_CHANNELS],
  [/^biometrics\/search/, DEAP, { only: ['gnb', 'knn', 'svm', 'L2'], 'splits.0.repeats': 2 }],
  [/^biometrics/, DEAP, { only: ['L2', '250ms'], 'splits.0.repeats': 2 }],
  [/^emotion/, DEAP, { 'splits.0.repeats': 2 }],
  [/^detection/, MOTOR, { steps: [{ type: 'channels', names: ['C3', 'Cz', 'C4', 'Oz'] }] }],
  [/^grasp\/event-windows/, GRASP, { 'variants.model.resnet.model.steps': 2, stride: 64, reliance: false }],
  [/^grasp\/compact-hparams/, GRASP, { ...TWO_STEPS, ...FEW_RATES }],
  [/^grasp\/compact/, GRASP, TWO_STEPS],
  [/-hparams$/, GRASP, { ...SMALL_NETWORK, ...FEW_RATES }],
  [/^grasp/, GRASP, SMALL_NETWORK],
];

export function shortened(recipe: string): { data: Simulation; changes: Changes } {
  const [, data, changes] = SHORTENINGS.find(([pattern]) => pattern.test(recipe)) ?? [];
  if (!data || !changes) throw new Error(`Nothing says how to shorten ${recipe}.`);
  return { data, changes };
}
