import { useTitle } from "../ui/route";
import { SharedText } from "./SharedText";
import type { SharedTexts } from "./SharedTexts";
import { TextsProblem } from "./TextsProblem";
import { useTexts } from "./useTexts";

export function Notes({ texts, placeholder }: { texts: SharedTexts; placeholder: string }) {
  return (
    <>
      <SharedText texts={texts} id="notes" label="Notes" placeholder={placeholder} multiline />
      <TextsProblem texts={texts} />
    </>
  );
}

export function NotesPage() {
  useTitle("Notes");
  const texts = useTexts({ notes: true });
  return (
    <div className="page narrow">
      <h1>Notes</h1>
      <p className="muted">For what belongs to no one job. Everyone with a link sees it, and nothing of it prints.</p>
      <div className="card notepad">
        {texts && <Notes texts={texts} placeholder="Plans, people to ask, answers for interviews…" />}
      </div>
    </div>
  );
}
