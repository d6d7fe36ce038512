import { useState } from "react";
import type { RequestOf } from "../../api/client";
import { outbox, send, sendThen } from "../../api/outbox";
import { useStore } from "../../api/store";
import { useRead } from "../../api/queries";

export type Answer = Pick<RequestOf<"answer_question">, "line_id" | "new_line" | "role_id" | "no">;

interface Step {
  term: string;
  said: "yes" | "no" | "skip";
  /** Undefined until the server has the answer. */
  changeId?: number | null;
}

/** Asks the questions that were open at the first answer, and passes over those that have been settled since. */
export function useSitting(tracker_path: string) {
  const { data } = useRead("get_questions", { tracker_path });
  const [begunWith, begin] = useState<string[] | null>(null);
  const [steps, setSteps] = useState<Step[]>([]);
  const edits = useStore(outbox);
  const isAnswered = (term: string) =>
    edits.some(({ name, request }) => name === "answer_question" && request.term === term);
  const open = new Map(data?.questions.filter((one) => !isAnswered(one.term)).map((one) => [one.term, one]));
  const terms = begunWith ?? [...open.keys()];
  const at = terms.findIndex((term) => open.has(term) && !steps.some((step) => step.term === term));
  const [question, last] = [open.get(terms[at] ?? ""), steps.at(-1)];

  /** With no answer, the question is skipped. */
  function answer(given?: Answer) {
    if (!question) return;
    const { term } = question;
    begin(terms);
    setSteps([...steps, given ? { term, said: given.no ? "no" : "yes" } : { term, said: "skip", changeId: null }]);
    const then = ({ change_id }: { change_id: number | null }) =>
      setSteps((all) => all.map((step) => (step.term === term ? { ...step, changeId: change_id } : step)));
    if (given) sendThen("answer_question", { term, profile_id: data?.profile_id, ...given }, then);
  }

  function undo() {
    if (last?.changeId) void send("undo", { change_id: last.changeId });
    setSteps(steps.slice(0, -1));
  }

  const roles = data?.roles ?? [];
  return { question, place: `${at + 1} of ${terms.length}`, hasBegun: !!begunWith, roles, last, answer, undo };
}
