import { Component, useEffect, useRef, type ReactNode } from "react";
import { SavePage } from "./adding/SavePage";
import { canEdit } from "./api/identity";
import { EditorPage } from "./editor/EditorPage";
import icon from "./icon.svg";
import { ActivityPage } from "./job/History";
import { JobPage } from "./job/JobPage";
import { JobsPage } from "./jobs/JobsPage";
import { jobsHref } from "./jobs/views/useShownView";
import { NotesPage } from "./live/Notes";
import { People } from "./live/People";
import { SavingMark, SavingNotices } from "./live/Saving";
import { Share } from "./live/Share";
import { CareerPage } from "./career/CareerPage";
import { ReadingPage } from "./career/ReadingPage";
import { SettingsPage } from "./settings/SettingsPage";
import { Notice, Toasts } from "./ui/Notice";
import { hrefOf, useRoute } from "./ui/route";
import { inWords } from "./ui/words";

const SECTIONS = ["jobs", "career", "notes", "activity", ...(canEdit ? ["settings"] : [])];

export function App() {
  const { page, values } = useRoute();
  const path = values.get("path");
  const main = useRef<HTMLElement>(null);
  // What had the focus is gone with the last page. The next Tab then goes into this one, and not back to the bar.
  useEffect(() => void (document.activeElement === document.body && main.current?.focus()), [page, path]);
  return (
    <>
      <header className="bar">
        <a className="brand" href={hrefOf("jobs")}>
          <img src={icon} alt="" /> tailor
        </a>
        <nav aria-label="Pages">
          {SECTIONS.map((name) => (
            <a
              key={name}
              href={name === "jobs" && page !== "jobs" ? jobsHref() : hrefOf(name)}
              aria-current={name === (path ? "jobs" : page) ? "page" : undefined}
            >
              {inWords(name)}
            </a>
          ))}
        </nav>
        <div className="row end grow">
          <SavingMark />
          <People />
          {canEdit && <Share />}
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <SavingNotices />
        <Contained key={`${page} ${path}`}>{pageOf(page, values)}</Contained>
      </main>
      <Toasts />
    </>
  );
}

function pageOf(page: string, values: URLSearchParams): ReactNode {
  const path = values.get("path");
  if (page === "jobs") return <JobsPage viewId={values.get("view")} />;
  if (page === "job" && path) return <JobPage path={path} />;
  if (page === "editor" && path) return <EditorPage path={path} values={values} />;
  if (page === "career") return <CareerPage values={values} />;
  if (page === "reading") return <ReadingPage profileId={values.get("profile")} />;
  if (page === "save" && canEdit) return <SavePage packed={values.get("page") ?? ""} />;
  if (page === "notes") return <NotesPage />;
  if (page === "activity") return <ActivityPage sought={Number(values.get("change"))} />;
  if (page === "settings" && canEdit) return <SettingsPage />;
  return (
    <div className="page">
      <h1>There is no such page</h1>
      <a href={hrefOf("jobs")}>Go to the jobs</a>
    </div>
  );
}

/** A fault in one page leaves the others usable. */
class Contained extends Component<{ children: ReactNode }> {
  state = { fault: "" };

  static getDerivedStateFromError = (error: Error) => ({ fault: error.message || "unknown" });

  render() {
    const { fault } = this.state;
    return fault ? (
      <Notice tone="bad">This page failed ({fault}). Your edits are kept; reload it.</Notice>
    ) : (
      this.props.children
    );
  }
}
