import { Loading } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { Criteria } from "./Criteria";
import { Health } from "./Health";
import { Look } from "./Look";
import { Providers } from "./Providers";
import { Statuses } from "./Statuses";
import { useBoard } from "./useBoard";

export function SettingsPage() {
  useTitle("Settings");
  const { data, error } = useBoard();
  return (
    <div className="page narrow">
      <h1>Settings</h1>
      <Look />
      {(error || !data) && <Loading error={error} />}
      {data && <Criteria board={data} />}
      {data && <Statuses board={data} />}
      <Providers />
      <Health />
    </div>
  );
}
