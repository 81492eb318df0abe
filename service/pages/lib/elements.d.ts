// The types of what `dom.js` builds pages from.

/** Whatever is empty or false is left out, so that `condition && element` can stand in a list. */
export type Child = Node | string | number | false | null | undefined | readonly Child[];

export type ElementOf<Spec extends string> = Spec extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Spec extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Spec]
    : HTMLElement;

type Handlers<Target> = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (
    event: HTMLElementEventMap[Name] & { currentTarget: Target },
  ) => unknown;
};

/** `vars` are CSS variables. */
export type Attributes<Target> = Handlers<Target> & { vars?: Record<string, number>; [name: string]: unknown };

/** A value of a drop-down list, and its label. */
export type Option<Value> = readonly [Value, string];
