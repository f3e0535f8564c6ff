// Types that every module of the client may name without importing them.
import * as protocol from "./protocol.js";

declare global {
  export import Wire = protocol;

  /** What a view function gives back. Anything false or null draws nothing, but keeps its place. */
  type View = import("../web/view/dom.js").Tag | string | number | false | null | undefined | View[];
  /** The name of a sentence in the language files. */
  type Key = keyof typeof import("../web/languages/en.json");
  /** Each language's own name, by its code. The bundler fills it in. */
  const LANGUAGES: Record<string, string>;
  type Room = import("../web/room/model/room.js").Room;
  type Editor = import("../web/play/editor.js").Editor;
}
