import type { Component, Json } from '../recipe.ts';
import { py, tuple } from './python-text.ts';

/** Python for a component, or nothing where these settings have no counterpart. `differs` says how it is not the same. */
export type Counterpart = (component: Component, differs: (how: string) => void) => string | undefined;
export type Counterparts = Record<string, Counterpart | undefined>;

const OWN_RANDOM_NUMBERS = 'draws other random numbers than Sulcus does, so its results agree only roughly';

const edge = (hertz: Json | undefined): Json => (hertz === 0 ? null : (hertz ?? null));

const cutEpochs: Counterpart = ({ classes, window, shift, pad }) => {
  const listed = classes as { name: string; events: string[] | null }[];
  const entries = listed.map(({ name, events }) => py`${name}: ${events?.length ? events : [name]}`);
  const options = (shift === 0 ? '' : py`, shift=${shift}`) + (pad === true ? ', pad=True' : '');
  return `cut_epochs(data, {${entries.join(', ')}}, ${py`window=${window}`}${options})`;
};

const cutSegments: Counterpart = ({ label, start, duration, trialStart, trialLength, maxTrials }, differs) => {
  if (label === 'rating' || start === 'tiled') return undefined;
  if (start === 'random') differs(OWN_RANDOM_NUMBERS);
  return py`cut_segments(data, getattr(recording, ${label}), ${duration}, ${trialStart}, ${trialLength}, ${maxTrials}, at_random=${start === 'random'})`;
};

const butterworth: Counterpart = ({ low, high, band, order, phase }) => {
  const [from, to] = band === 'stop' ? [high, low] : [low, high];
  const design = { ftype: 'butter', order, output: 'sos' };
  return py`data.filter(${edge(from)}, ${edge(to)}, method="iir", iir_params=${design}, phase=${phase === 'causal' ? 'forward' : 'zero'})`;
};

/** Each makes the next `data` from the last. */
export const steps: Counterparts = {
  channels: ({ names }) => py`data.pick(${Array.isArray(names) && names.length > 0 ? names : 'eeg'})`,
  epochs: cutEpochs,
  segments: cutSegments,
  baseline: ({ window }) => `data.apply_baseline(${tuple(window)})`,
  crop: ({ window }) => `data.crop${tuple(window)}`,
  filter: ({ low, high, padding }) =>
    py`data.filter(${edge(low)}, ${edge(high)}, pad=${padding === 'edge' ? 'edge' : 'reflect_limited'})`,
  iir: butterworth,
  notch: ({ frequencies }) => py`data.notch_filter(${frequencies})`,
  resample: ({ rate }) => py`data.resample(${rate}, method="polyphase")`,
  reference: ({ channels }) => py`data.set_eeg_reference(${channels ?? 'average'})`,
  bipolar: ({ anodes, cathodes }) =>
    py`mne.set_bipolar_reference(data, ${anodes}, ${cathodes}).pick(slice(-len(${anodes}), None))`,
  repair: () => 'data.interpolate_bads()',
  reject: ({ peakToPeak, flat, channels }) =>
    channels === null ? py`data.drop_bad({"eeg": ${peakToPeak} * 1e-6}, {"eeg": ${flat} * 1e-6})` : undefined,
};

const covariance: Counterpart = ({ estimator, shrinkage, bands, windows }, differs) => {
  const name = { oas: 'oas', 'ledoit-wolf': 'lwf' }[estimator as string] ?? 'scm';
  const matrices =
    bands || windows
      ? py`covariance_bank(epochs, ${name}, bands=${bands}, windows=${windows})`
      : py`Covariances(${name}).transform(microvolts(epochs))`;
  if (shrinkage === 0) return matrices;
  if (estimator !== 'sample') differs("adds its shrinkage to the estimator's, where Sulcus takes the larger");
  return `shrunk(${matrices}, ${py`${shrinkage}`})`;
};

export const features: Counterparts = {
  'band-power': ({ log }) => (log === true ? 'np.log(band_power(epochs))' : 'band_power(epochs)'),
  amplitudes: ({ bins, window }) => py`amplitudes(epochs, ${bins}, ${window})`,
  'wavelet-energy': ({ wavelet, level }) => py`wavelet_energy(epochs, ${wavelet}, ${level})`,
  covariance,
};

export const adaptations: Counterparts = {
  recentre: () => 'Whitening(metric="riemann").fit_transform',
  'tangent-space': () => 'own_tangent_vectors',
  rescale: () => 'lambda x: x / x.std()',
  standardise: () => 'StandardScaler().fit_transform',
};

export const transforms: Counterparts = {
  standardise: () => 'StandardScaler()',
  'min-max': () => 'MinMaxScaler()',
  'tangent-space': () => 'TangentSpace()',
  csp: ({ components }) => py`CSP(${components})`,
};

const adaBoost: Counterpart = ({ base, rounds, learningRate, algorithm }, differs) => {
  const weak = base as Component;
  const learner = algorithm === 'SAMME' ? models[weak.type]?.(weak, differs) : undefined;
  return learner && `AdaBoostClassifier(${learner}, ${py`n_estimators=${rounds}, learning_rate=${learningRate}`})`;
};

export const models: Counterparts = {
  knn: ({ k, p }) => py`KNeighborsClassifier(${k}, p=${p})`,
  logistic: ({ C }) => py`LogisticRegression(C=${C}, solver="newton-cg", tol=1e-8)`,
  lda: ({ shrinkage }) => py`LinearDiscriminantAnalysis(solver="lsqr", shrinkage=${shrinkage ?? 'auto'})`,
  'naive-bayes': ({ smoothing }) => py`GaussianNB(var_smoothing=${smoothing})`,
  svm: ({ kernel, C, gamma, gammaValue, tolerance, degree, offset }) =>
    py`SVC(kernel=${kernel === 'polynomial' ? 'poly' : kernel}, C=${C}, gamma=${gammaValue ?? gamma}, tol=${tolerance}, degree=${degree}, coef0=${offset})`,
  forest: ({ trees, criterion, leastToSplit }, differs) => {
    differs(OWN_RANDOM_NUMBERS);
    return py`RandomForestClassifier(${trees}, criterion=${criterion}, min_samples_split=${leastToSplit}, random_state=0)`;
  },
  stump: () => 'DecisionTreeClassifier(max_depth=1, random_state=0)',
  adaboost: adaBoost,
  mdm: () => 'MDM()',
  fgmdm: () => 'FgMDM()',
  ridge: ({ penalty }) => py`RelativeRidge(${penalty})`,
  'mirror-ridge': ({ penalty }) => py`MirrorRidge(table.channels, ${penalty})`,
};

export const splits: Counterparts = {
  stratified: ({ folds, seed }) => py`partial(stratified, folds=${folds}, seed=${seed})`,
  'hold-out': ({ share, seed }) => py`partial(hold_out, share=${share}, seed=${seed})`,
  shuffles: ({ repeats, share, setAside, use, seed }, differs) => {
    differs(OWN_RANDOM_NUMBERS);
    return py`partial(shuffles, repeats=${repeats}, share=${share}, set_aside=${setAside}, use=${use}, seed=${seed})`;
  },
  groups: ({ by }) => py`partial(each_in_turn, by=${by})`,
  runs: ({ train, test }) => py`partial(runs_against, train=${train}, test=${test})`,
};

const drawing =
  (code: string): Counterpart =>
  (_, differs) => {
    differs("is drawn for each recording, with MNE's own settings");
    return code;
  };

export const figures: Counterparts = {
  spectrum: drawing('data.compute_psd().plot(show=False)'),
  'band-maps': drawing('data.compute_psd().plot_topomap(show=False)'),
  evoked: drawing('mne.viz.plot_compare_evokeds(data.average(by_event_type=True), show=False)'),
  butterfly: drawing('data.average().plot_joint(show=False)'),
};
