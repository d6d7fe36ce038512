import { createContext, useContext } from "react";
import type { Which } from "../job/Documents";
import type { SharedTexts } from "../live/SharedTexts";
import type { Kind, Node } from "./tree";

export interface Editing {
  which: Which;
  texts: SharedTexts;
  /** Why a line does not print, by its id. */
  cuts: Map<string, string>;
  add: (parent: Node, kind: Kind) => void;
}

export const EditingContext = createContext<Editing | null>(null);

export const useEditing = () => useContext(EditingContext) as Editing;
