/** A piece of a compiled sentence: text, a fact, or a fact with the cases that it chooses between. */
export type Part = string | [fact: string, kind?: "tag" | "select" | "cardinal" | "ordinal", cases?: Cases];
type Cases = { [name: string]: Part[] };
