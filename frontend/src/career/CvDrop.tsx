import { useState } from "react";
import { withFile } from "../api/files";
import { submit } from "../api/outbox";
import { FileDrop } from "../ui/FileDrop";
import { go } from "../ui/route";
import { notify } from "../ui/toasts";
import { counted } from "../ui/words";
import type { ProfileId } from "./useProfile";

/** A first CV becomes the master resume. A later one is merged with it. */
export function CvDrop({ hasProfile, profileId }: { hasProfile: boolean; profileId?: ProfileId }) {
  const [source, setSource] = useState("");

  async function read(file: File) {
    const isLatex = /\.(tex|zip)$/i.test(file.name);
    setSource(isLatex ? file.name : "");
    if (isLatex) return;
    const cv = await withFile(file, "cv_path");
    if (!hasProfile) {
      if (await submit("init_workspace", {}, cv)) go("reading");
      return;
    }
    const merged = await submit("build_profile", { profile_id: profileId }, cv);
    if (!merged) return;
    const { written, offered, review_required } = merged;
    const waiting = `${offered.length} offered, ${counted(review_required.length, "conflict")} to settle`;
    notify(`${file.name} is read: ${counted(written.length, "line")} added, ${waiting}.`);
    document.querySelector("main")?.scrollTo(0, 0);
  }
  return (
    <>
      <FileDrop label="Drop or choose your CV (PDF or Word)" accept=".pdf,.docx,.json,.tex,.zip" take={read} />
      {source && <LatexCommand name={source} profileId={profileId} />}
    </>
  );
}

/** Whoever has this page's link could else run a program on the computer that serves it. */
function LatexCommand({ name, profileId }: { name: string; profileId: ProfileId }) {
  const path = `path/to/${name}`;
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  return (
    <div className="stack tight" role="status">
      <p>A LaTeX resume is a program, so this page does not run it. Drop its PDF instead, or keep its look too:</p>
      <details>
        <summary>Show me how to bring in the LaTeX</summary>
        <p>Run this in a terminal, in your job search's folder. This page then shows your career.</p>
        <code>
          tailor import-latex {quoted}
          {profileId && ` --profile ${profileId}`}
        </code>
      </details>
    </div>
  );
}
