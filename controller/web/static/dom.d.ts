// The types of dom.js, for the checked scripts that use it.

export type Child = Node | string | false | 0 | null | undefined | readonly Child[];
type Tag<Name> = Name extends `${infer First}.${string}` ? First : Name;
type ElementOf<Name> = Tag<Name> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag<Name>] : never;
type Properties<E> = Partial<E> & { [attribute: `${string}-${string}`]: string | number | boolean };

export function $(selector: string): HTMLElement;
export function el<Name extends string>(
  tagAndClasses: Name,
  properties?: Properties<ElementOf<Name>>,
  ...children: Child[]
): ElementOf<Name>;
export function picture(fragment: string, width: number, height?: number): HTMLImageElement;
export function labelled(art: { svg: string; label: string }, unit: number): HTMLSpanElement;
export function fill(parent: Element, ...children: Child[]): void;
export function toast(text: string): void;
export function toggle(button: HTMLElement, changed: (on: boolean) => void): void;
export function isOn(button: HTMLElement): boolean;
