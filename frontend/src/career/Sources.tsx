import { canEdit } from "../api/identity";
import { useRead } from "../api/queries";
import { Card } from "../ui/Dialog";
import { Finding, Loading, Warnings } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { Conflicts } from "./Conflicts";
import { CvDrop } from "./CvDrop";
import { HeldBack } from "./HeldBack";
import { Offers } from "./Offers";
import { useProfile, type ProfileId } from "./useProfile";

/** Merging a further CV, and the questions that a merge leaves. */
export function Sources({ profileId }: { profileId: ProfileId }) {
  const { data, error } = useProfile(profileId);
  const hasCv = !!useRead("get_cv_reading", { profile_id: profileId }).data;
  if (!data) return <Loading error={error} />;
  const { review_required, offered, held_back, doubts } = data;
  const reading = hasCv && <a href={hrefOf("reading", { profile: profileId })}>See what was read</a>;
  return (
    <div className="two-columns">
      <div className="stack">
        <Warnings of={data.warnings} without={["open_conflicts"]} />
        <Conflicts questions={review_required} profileId={profileId} />
        <Offers offered={offered} profileId={profileId} />
        <HeldBack lines={held_back} profileId={profileId} />
        {doubts.length > 0 && (
          <Card title="Worth a look">
            <ul className="plain ruled">
              {doubts.map((doubt, at) => (
                <li key={at}>
                  <Finding of={doubt.message} /> {doubt.page && <small>Page {doubt.page} of your CV</small>}
                </li>
              ))}
            </ul>
          </Card>
        )}
        {![review_required, offered, held_back, doubts].flat().length && (
          <p className="empty">Nothing waits for your answer.</p>
        )}
      </div>
      <Card title={canEdit ? "Merge a CV" : "The CV"} action={reading}>
        {canEdit && <CvDrop hasProfile profileId={profileId} />}
        <small>
          Roles and skills that are new in a CV are added, and you are asked where it disagrees. Activity can undo that.
        </small>
      </Card>
    </div>
  );
}
