import { createContext, useContext } from "react";
import type { SharedTexts } from "../live/SharedTexts";
import type { Tellable } from "../notices/wording";
import type { Kind, Node } from "./tree";
import type { Which } from "./which";

export interface Editing {
  which: Which;
  texts: SharedTexts;
  /** Why a line does not print, by its id. */
  cuts: Map<string, Tellable>;
  add: (parent: Node, kind: Kind) => void;
}

export const EditingContext = createContext<Editing | null>(null);

export const useEditing = () => useContext(EditingContext) as Editing;
