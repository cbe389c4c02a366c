export const EXPERIMENT = 'biometrics/original';
export const SEARCH = 'biometrics/search';
export const EMOTION = 'emotion/deap';
