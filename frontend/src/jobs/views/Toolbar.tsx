import { useState } from "react";
import { call, type ReplyOf } from "../../api/client";
import { download } from "../../api/files";
import { canEdit } from "../../api/identity";
import type { View } from "../../api/operations";
import { send } from "../../api/outbox";
import { useAction } from "../../api/useAction";
import { Icon, IconButton } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { hrefOf } from "../../ui/route";
import { hiddenIn, useColumns } from "../columns";
import { Rules } from "./Rules";
import { ColumnDialog, ViewDialog } from "./ViewDialog";

interface Props {
  views: ReplyOf<"list_views">;
  id: string;
  view: View;
  /** Null goes back to the view as it is saved. */
  change: (view: View | null) => void;
  query: string;
  search: (query: string) => void;
}

export function Toolbar({ views, id, view, change, query, search }: Props) {
  const [dialog, setDialog] = useState<"edit" | "new" | "column" | null>(null);
  const columns = useColumns();
  const hidden = hiddenIn(view, columns);
  const { run } = useAction();
  const isChanged = JSON.stringify(view) !== JSON.stringify(views.views[id]);

  const exportAs = (path: string) =>
    run(async () => download(path, (await call("export_jobs", { path, inline: true })).content_base64 ?? ""));
  const toggle = (column: string) =>
    change({ ...view, hidden: hidden.includes(column) ? hidden.filter((one) => one !== column) : [...hidden, column] });
  function close(isSaved?: boolean) {
    setDialog(null);
    if (isSaved) change(null);
  }

  return (
    <div className="toolbar">
      <nav className="tabs" aria-label="Views">
        {Object.entries(views.views).map(([key, { name }]) => (
          <a key={key} href={hrefOf("jobs", { view: key })} aria-current={key === id || undefined}>
            {name}
          </a>
        ))}
        {canEdit && <IconButton icon="edit" label="Edit the view" onClick={() => setDialog("edit")} />}
        {canEdit && <IconButton icon="add" label="New view" onClick={() => setDialog("new")} />}
      </nav>
      <div className="row tight wrap end grow">
        {isChanged && canEdit && (
          <button
            className="quiet accent"
            onClick={() => {
              void send("set_view", { id, view });
              change(null);
            }}
          >
            Save the view
          </button>
        )}
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          maxLength={200}
          value={query}
          onChange={({ target }) => search(target.value)}
        />
        <Menu label={view.filters.length ? `Filter (${view.filters.length})` : "Filter"} stays>
          <Rules rules={view.filters} change={(filters) => change({ ...view, filters })} />
        </Menu>
        {view.layout === "table" && (
          <span className="for-desktop">
            <Menu label="Columns" stays>
              {canEdit && (
                <button onClick={() => setDialog("column")}>
                  <Icon name="add" /> New column
                </button>
              )}
              <div>
                {columns.slice(1).map((column) => (
                  <div key={column.id} className="row">
                    <label className="row grow choice">
                      <input type="checkbox" checked={!hidden.includes(column.id)} onChange={() => toggle(column.id)} />
                      {column.label}
                    </label>
                    {canEdit && column.id in views.columns && (
                      <IconButton
                        icon="remove"
                        label={`Remove the column ${column.label}`}
                        onClick={() => void send("set_column", { id: column.id, column: null })}
                      />
                    )}
                  </div>
                ))}
              </div>
            </Menu>
          </span>
        )}
        {canEdit && (
          <Menu label="Export">
            <button onClick={() => exportAs("jobs.xlsx")}>Excel</button>
            <button onClick={() => exportAs("jobs.csv")}>CSV</button>
          </Menu>
        )}
      </div>
      {dialog === "column" && <ColumnDialog taken={columns.map((column) => column.id)} close={() => close()} />}
      {(dialog === "edit" || dialog === "new") && (
        <ViewDialog id={dialog === "edit" ? id : null} from={view} views={views} close={close} />
      )}
    </div>
  );
}
