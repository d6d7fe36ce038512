import { useEdited } from "../api/useEdited";
import { boardWith } from "./edits";

/** The statuses and criteria, with the edits that are on their way. */
export const useBoard = () => useEdited("get_board", {}, boardWith);
