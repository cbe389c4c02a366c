export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

/** A step, a model or another member of a family, with its settings. */
export interface Component {
  type: string;
  [setting: string]: Json | undefined;
}

/** Values by dotted path, such as `{'model.k': 9, 'steps.filter.low': 8}`. */
export type Changes = Record<string, Json>;

export type DataSettings = {
  subjects?: (string | number)[] | null;
  sessions?: (string | number)[] | null;
  tasks?: string[] | null;
  runs?: (string | number)[] | null;
  /** The paths, or the ends of the paths, of the recordings to take. */
  files?: string[] | null;
  /** Refuse to run if none of the named subjects or runs is there, instead of taking all. */
  strict?: boolean;
  /** Where the files can be had. The page fetches them only after the reader agrees. */
  publicFiles?: { url: string; sha256: string }[];
  reading?: Record<string, Json>;
};

export interface Recipe {
  format: number;
  kind: string;
  /** A built-in recipe, whose other top-level keys this one takes over. */
  extends?: string;
  name?: string;
  title?: string;
  question?: string;
  /** Paragraphs on what the study is, what it proves, whom it credits and where Sulcus differs from it. */
  about?: { title: string; text: string }[];
  seed?: number;
  data?: DataSettings;
  steps?: Component[];
  /** For each axis of the sweep, the changes that each named option makes. */
  variants?: Record<string, Record<string, Changes>>;
  /** Further changes for the variants that have all the names in `when`. */
  overrides?: { when?: string[]; channelCount?: number | null; set: Changes }[];
  /** Keeps the variants that have all these names; of names from one axis, any. */
  only?: string[];
  [setting: string]: Json | undefined;
}
