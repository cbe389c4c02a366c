import type { DataSettings, Recipe } from '../recipe.ts';
import { changeRecipe, listVariants, type Variant } from '../recipes.ts';
import type { Session } from '../session.ts';
import { figures } from './counterparts.ts';
import { decodeProgram } from './decode.ts';
import { preambleFor } from './library.ts';
import { docstring, indented, py } from './python-text.ts';
import { componentsOf, Translation } from './translation.ts';

export interface Script {
  /** Python 3.11 or later. */
  text: string;
  /** What has no counterpart, is left out or differs. The script's first lines say the same. */
  notes: string[];
}

function recordingsCall(translation: Translation, data: DataSettings): string {
  const answered = Object.entries(data.reading ?? {}).filter(
    ([, answer]) => (answer ?? '') !== '' && py`${answer}` !== '[]',
  );
  if (answered.length > 0) {
    translation.notes.add(`These settings for reading files are left out: ${answered.map(([key]) => key).join(', ')}.`);
  }
  const { files, subjects, sessions, tasks, runs } = data;
  const wanted = Object.entries({ files, subject: subjects, session: sessions, task: tasks, run: runs });
  const given = wanted.filter(([, names]) => names?.length).map(([field, names]) => `${field}=${py`${names}`}`);
  return `RECORDINGS = tuple(find_recordings(${given.join(', ')}))`;
}

function exploreProgram(translation: Translation, variants: Variant[]): string[] {
  const lines = variants.flatMap(({ recipe }) => {
    const wanted = componentsOf(recipe, 'figures');
    translation.leaveOut(
      'figures',
      wanted.filter(({ type }) => !figures[type]),
    );
    return [
      `data = ${translation.steps(recipe)}(read(recording), recording)`,
      'print(recording.path, data)',
      ...wanted.filter(({ type }) => figures[type]).map((figure) => translation.of('figure', figures, figure)),
    ];
  });
  return [`for recording in RECORDINGS:\n${indented([...lines, 'plt.show()'])}`];
}

function program(session: Session, translation: Translation, recipe: Recipe): string[] {
  const variants = listVariants(session, recipe);
  if (recipe.overrides?.some(({ channelCount }) => channelCount)) {
    translation.notes.add('Settings that hold only for a certain number of channels are left out.');
  }
  if (recipe.kind === 'decode') return decodeProgram(session, translation, variants);
  if (recipe.kind === 'explore') return exploreProgram(translation, variants);
  return [translation.lack(`kind of analysis '${recipe.kind}'`)];
}

/** An analysis as a script for MNE, scikit-learn and pyRiemann, which takes the recordings' paths as its arguments. */
export function exportScript(session: Session, wanted: Recipe | string): Script {
  const recipe = changeRecipe(session, wanted);
  const translation = new Translation();
  const main = [
    'mne.set_log_level("ERROR")',
    recordingsCall(translation, recipe.data ?? {}),
    ...program(session, translation, recipe),
  ];
  const code = [...translation.functions.definitions, `if __name__ == "__main__":\n${indented(main)}`].join('\n\n\n');
  const notes = [...translation.notes];
  const heading = docstring([
    [recipe.title, recipe.question].filter(Boolean).join(' — ') || 'An analysis',
    '',
    'Exported from Sulcus. Usage: python SCRIPT PATH...',
    'General functions come first, and the analysis itself is at the end.',
    "It reads EDF, BDF, BrainVision and EEGLAB files, and takes subjects and runs from PhysioNet's or BIDS's names.",
    ...(notes.length > 0 ? ['', 'Where it differs from the analysis:', ...notes.map((note) => `- ${note}`)] : []),
  ]);
  return { text: `${heading}\n\n${[...preambleFor(code), `# The analysis\n\n\n${code}`].join('\n\n\n')}\n`, notes };
}
