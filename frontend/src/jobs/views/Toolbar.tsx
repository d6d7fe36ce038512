import { useState, type ReactNode } from "react";
import { canEdit } from "../../api/identity";
import { send } from "../../api/outbox";
import { Icon, IconButton } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { hrefOf } from "../../ui/route";
import { useColumns } from "../columns";
import { changesBetween, type Views } from "./changes";
import { ColumnDialog } from "./ColumnDialog";
import { Rules } from "./Rules";
import type { ShownView } from "./useShownView";
import { ViewDialog } from "./ViewDialog";

interface Props {
  views: Views;
  shown: ShownView;
  currencies: string[];
  children: ReactNode;
}

export function Toolbar({ views, shown, currencies, children }: Props) {
  const { id, saved, view, change, query, search } = shown;
  const [dialog, setDialog] = useState<"edit" | "new" | "column" | null>(null);
  const columns = useColumns();
  const [{ hidden }, changes] = [view, changesBetween(saved, view)];
  const isChanged = Object.keys(changes).length > 0;

  const close = () => setDialog(null);
  const toggle = (column: string) =>
    change({ ...view, hidden: hidden.includes(column) ? hidden.filter((one) => one !== column) : [...hidden, column] });
  function save() {
    if (views.built_in.includes(id)) return setDialog("new");
    void send("set_view", { id, changes });
    change(saved);
  }

  return (
    <div className="toolbar">
      <nav className="tabs" aria-label="Views">
        {Object.entries(views.views).map(([key, { name }]) => (
          <a key={key} href={hrefOf("jobs", { view: key, q: changes.search })} aria-current={key === id || undefined}>
            {name}
          </a>
        ))}
        {canEdit && <IconButton icon="edit" label="Edit the view" onClick={() => setDialog("edit")} />}
        {canEdit && <IconButton icon="add" label="New view" onClick={() => setDialog("new")} />}
      </nav>
      <div className="row tight wrap end grow">
        {isChanged && (
          <button className="quiet" onClick={() => change(saved)}>
            Clear the changes
          </button>
        )}
        {isChanged && canEdit && (
          <button className="quiet accent" onClick={save}>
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
          <Rules rules={view.filters} currencies={currencies} change={(filters) => change({ ...view, filters })} />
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
        {children}
      </div>
      {dialog === "column" && (
        <ColumnDialog
          taken={[...columns.map((column) => column.id), ...views.reserved_fields]}
          {...{ currencies, close }}
        />
      )}
      {(dialog === "edit" || dialog === "new") && (
        <ViewDialog isNew={dialog === "new"} {...{ shown, views, currencies, close }} />
      )}
    </div>
  );
}
