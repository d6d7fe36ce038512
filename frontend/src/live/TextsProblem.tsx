import { useStore } from "../api/store";
import { stuckTexts, useCounted } from "../api/unsaved";
import { Notice, Warnings } from "../ui/Notice";
import type { SharedTexts } from "./SharedTexts";

export function TextsProblem({ texts }: { texts: SharedTexts }) {
  const { problem, isStuck } = useStore(texts.state);
  useCounted(stuckTexts, isStuck);
  return (
    <>
      {isStuck && <Notice tone="bad">What you typed is kept, but is not saved yet.</Notice>}
      <Warnings of={[problem]} tone="bad" />
    </>
  );
}
