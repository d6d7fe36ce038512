import { useState } from "react";
import { call, type ReplyOf } from "../api/client";
import { Field, Form, textOf } from "../ui/Form";
import { Warnings } from "../ui/Notice";
import { Candidates } from "./Candidates";

export function Boards() {
  const [found, setFound] = useState<ReplyOf<"scan_company_board"> | null>(null);

  async function scan(data: FormData) {
    const [query, url] = [textOf(data, "query") || null, textOf(data, "url")];
    setFound(null);
    setFound(await (url ? call("scan_company_board", { url, query }) : call("scan_arbeitnow_jobs", { query })));
  }

  return (
    <>
      <Form submit="Search" act={scan}>
        <Field label="An employer's board or careers page" hint="Leave it empty to search Arbeitnow.">
          <input name="url" placeholder="https://" />
        </Field>
        <Field label="Words">
          <input name="query" />
        </Field>
      </Form>
      {found && (
        <>
          <Warnings of={found.warnings} />
          <Candidates
            jobs={found.jobs}
            leftOut={found.left_out}
            operation={found.source === "arbeitnow" ? "import_arbeitnow_job" : "import_board_job"}
          />
          <small>{found.jobs.length ? found.attribution : "Nothing was found."}</small>
        </>
      )}
    </>
  );
}
