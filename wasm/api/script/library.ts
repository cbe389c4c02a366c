import evaluation from './python/evaluation.py?raw';
import features from './python/features.py?raw';
import mirrorRidge from './python/mirror_ridge.py?raw';
import reading from './python/reading.py?raw';
import ridge from './python/ridge.py?raw';
import table from './python/table.py?raw';

/** What the counterparts name, beside what the library's own files import. */
const COUNTERPART_IMPORTS = `
import matplotlib.pyplot as plt
from functools import partial
from pyriemann.classification import FgMDM, MDM
from pyriemann.preprocessing import Whitening
from pyriemann.spatialfilters import CSP
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier`;

const STANDARD_MODULE = /^\w+ (collections|dataclasses|functools|pathlib|re|sys|typing)\b/;
const IMPORT_LINE = /^(?:from \S+ )?import .*$/gm;
const LIBRARY = [reading, features, table, ridge, mirrorRidge, evaluation].join('\n\n');

function namesIn(code: string): Set<string> {
  return new Set(code.replace(/"""[^]*?"""|"(?:\\.|[^"\\\n])*"|#.*/g, '').match(/(?<![.\w])\w+/g));
}

/** Those that `code` uses, directly or through each other, in the library's order. */
function definitionsFor(code: string): string[] {
  const all = LIBRARY.replace(IMPORT_LINE, '')
    .trim()
    .split(/\n{3,}/);
  const used = new Set<string>();
  const visit = (text: string): void => {
    const names = namesIn(text);
    for (const definition of all) {
      const name = /^(?:def |class )?(\w+)/m.exec(definition)?.[1] ?? '';
      if (!names.has(name) || used.has(definition)) continue;
      used.add(definition);
      visit(definition);
    }
  };
  visit(code);
  return all.filter((definition) => used.has(definition));
}

function importsFor(code: string): string {
  const used = namesIn(code);
  const byModule = new Map<string, Set<string>>();
  for (const line of `${LIBRARY}${COUNTERPART_IMPORTS}`.match(IMPORT_LINE) ?? []) {
    const [from = '', names = ''] = line.split('import ');
    for (const name of names.split(', ')) {
      if (from.startsWith('from .') || !used.has(name.replace(/.* as /, ''))) continue;
      const start = from === '' ? `import ${name}` : `${from}import `;
      byModule.set(start, (byModule.get(start) ?? new Set<string>()).add(from === '' ? '' : name));
    }
  }
  const lines = [...byModule].map(([start, names]) => start + [...names].sort().join(', ')).sort();
  const block = (standard: boolean): string =>
    ['import', 'from']
      .flatMap((word) => lines.filter((line) => line.startsWith(word) && STANDARD_MODULE.test(line) === standard))
      .join('\n');
  return `${block(true)}\n\n${block(false)}`;
}

/** The imports and the library's definitions that `code` needs, and no others. */
export function preambleFor(code: string): string[] {
  const definitions = definitionsFor(code);
  return [importsFor([...definitions, code].join('\n')), ...definitions];
}
