import type { ReactNode } from "react";
import type { LikelyLine } from "../../api/operations";
import { readable } from "../../editor/tree";
import { hasWords } from "../../ui/words";

const MOST_FOUND = 30;

export function LineText({ line }: { line: LikelyLine }) {
  return (
    <span className="grow">
      {readable(line.text)} {line.under && <small>{readable(line.under)}</small>}
    </span>
  );
}

export function SearchField({
  query,
  search,
  autoFocus,
}: {
  query: string;
  search: (query: string) => void;
  autoFocus?: true;
}) {
  return (
    <input
      type="search"
      aria-label="Search your career"
      placeholder="Search your career for another line"
      autoFocus={autoFocus}
      value={query}
      onChange={(event) => search(event.target.value)}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}

interface Props {
  lines: LikelyLine[];
  query: string;
  show: (line: LikelyLine) => ReactNode;
}

export function FoundLines({ lines, query, show }: Props) {
  if (!query.trim()) return null;
  const found = lines.filter((line) => hasWords(`${line.text} ${line.under}`, query));
  return (
    <>
      {found.length > 0 && <div className="stack tight found">{found.slice(0, MOST_FOUND).map(show)}</div>}
      <small role="status">
        {!found.length && "No other line has those words."}
        {found.length > MOST_FOUND && `The first ${MOST_FOUND} of ${found.length}. Type more to narrow them.`}
      </small>
    </>
  );
}
