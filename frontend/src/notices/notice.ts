export type Fields = Record<string, string | number | boolean | string[] | Notice | Notice[] | null | undefined>;

/** A warning or an error from the server. Its `message` is worded for a shell, so a page words the `code` itself. */
export interface Notice {
  code: string;
  fields: Fields;
  message: string;
}

/** A button that resolves a notice: it leads to the place for that, or does it. */
export type Remedy = { label: string } & ({ href: string } | { act: () => unknown });

export interface Worded {
  text: string;
  /** Where no button can resolve it, this is one of the empty lists of `remedies.ts` that say why. */
  remedies: Remedy[];
  /** What shows only to someone who asks, such as a compiler's message. */
  details?: string;
}

/** Words a notice that is a field of another, such as its cause. */
export type WordInner = (inner: Notice) => Worded | null;

/** By code. Each function names the type of its own fields. Null is for a notice that no page needs to show. */
export type Wordings = Record<string, (fields: never, notice: Notice, inner: WordInner) => Worded | null>;
