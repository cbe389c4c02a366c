export const EXPERIMENT = 'biometrics/original';
export const SOUND = 'biometrics/across-runs';
export const SEARCH = 'biometrics/search';
export const EMOTION = 'emotion/deap';
