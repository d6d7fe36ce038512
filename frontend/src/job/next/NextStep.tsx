import { useEffect, useMemo, useRef, useState } from "react";
import { remembered } from "../../api/remembered";
import type { BuiltDocument, FullJob } from "../../api/operations";
import { useRead } from "../../api/queries";
import { useDraft } from "../../editor/useDraft";
import { inVariant, lastOpened } from "../../editor/which";
import { useProfile } from "../../career/useProfile";
import { Proposals } from "../../proposals/Proposals";
import { useBoard } from "../../settings/useBoard";
import { Icon } from "../../ui/Icon";
import { pressButton } from "../../ui/Key";
import { Loading } from "../../ui/Notice";
import { Questions } from "../evidence/Questions";
import { Check } from "./Check";
import { DownloadStep, Look, Send, VariantChoice } from "./Sending";
import { digestOf, isDone, isEmpty, nextStep, STEPS, WAITING, type Progress, type Situation, type Step } from "./steps";

const OF_THE_PAGE: Step[] = ["look", "download", "send"];

function useProgress({ tracker_path, job_db_id, added }: FullJob) {
  const key = `steps of ${tracker_path} ${job_db_id} ${added}`;
  const [progress, setProgress] = useState(() => JSON.parse(remembered(key) || "{}") as Progress);
  const pass = (more: Progress) =>
    setProgress((old) => JSON.parse(remembered(key, JSON.stringify({ ...old, ...more }))) as Progress);
  return [progress, pass] as const;
}

/** Undefined until all of it is read. */
function useSituation(job: FullJob, built: BuiltDocument[] | undefined): Situation | undefined {
  const request = { tracker_path: job.tracker_path };
  const [questions, proposals] = [useRead("get_questions", request), useRead("get_proposals", request)];
  const [profile, statuses] = [useProfile(job.profile), useBoard().data?.statuses];
  if (!built || profile.exists === undefined || questions.isPending || proposals.isPending) return undefined;
  const isGuessed = job.position_guess && !job.position;
  return {
    lacksSomething: !profile.exists || !job.description || !job.company || !!isGuessed,
    hasDoubts: !built.some((one) => one.has_pdf) || !profile.data?.profile?.email,
    questions: questions.data?.questions.length ?? 0,
    wordings: proposals.data?.proposed.length ?? 0,
    isSent: !!statuses?.some((one) => one.name === job.status && (one.sent || one.terminal)),
  };
}

/** The one path from a job that was just added to one that is sent. Any step can be opened, in any order. */
export function NextStep({ job, built }: { job: FullJob; built: BuiltDocument[] | undefined }) {
  const path = job.tracker_path;
  const [progress, pass] = useProgress(job);
  // A step stays while the person works in it, even once nothing in it is left to do.
  const [opened, open] = useState<Step | null>(null);
  const [chosenVariant, choose] = useState(() => lastOpened(path));
  const heading = useRef<HTMLHeadingElement>(null);
  const known = useSituation(job, built);
  const firstSeen = WAITING.find((one) => known?.[one] && !progress[`had ${one}`]);
  useEffect(() => firstSeen && pass({ [`had ${firstSeen}`]: "yes" }));
  // The one that was open last is not among the job's documents until it is edited or built.
  const listed = (built ?? []).map((one) => one.document === "resume" && one.variant);
  const variants = [...new Set([...listed, lastOpened(path)].flatMap((one) => one || []))];
  const variant = variants.includes(chosenVariant) ? chosenVariant : null;
  const which = inVariant({ tracker_path: path, document: "resume" }, variant);
  const needsPage =
    known && (known.isSent ? opened === "look" : OF_THE_PAGE.includes(opened ?? nextStep(known, progress)));
  const draft = useDraft(needsPage ? which : null, {
    version: JSON.stringify({ ...job, notes: "", revision: "" }),
    file: path,
  });
  const page = useMemo(() => draft.reply && digestOf(draft.reply.pictures), [draft.reply]);
  if (!known) return <Loading />;
  const now = { ...known, page };
  const step = opened ?? nextStep(now, progress);
  const isTicked = (one: Step) => isDone(one, now, progress) && !isEmpty(one, now, progress);

  function finish(more: Progress) {
    pass(more);
    open(null);
    heading.current?.focus();
  }
  const goOn = (more: Progress, isLeft: boolean) => (
    <button className={`start ${isLeft ? "" : "primary"}`} onClick={() => finish(more)}>
      {isLeft ? "Leave the rest, and go on" : "Go on"}
    </button>
  );

  return (
    <section className="card next-step" aria-label="Next step">
      <ol className="plain steps">
        {(Object.keys(STEPS) as Step[]).map((one, at) => (
          <li key={one}>
            <button className="quiet" aria-current={one === step ? "step" : undefined} onClick={() => open(one)}>
              <span aria-hidden className={`step ${isTicked(one) ? "good" : one === step ? "info" : "neutral"}`}>
                {isTicked(one) ? <Icon name="check" /> : isEmpty(one, now, progress) ? "–" : at + 1}
              </span>
              {STEPS[one]}
            </button>
          </li>
        ))}
      </ol>
      <h2 ref={heading} tabIndex={-1} onKeyDown={(event) => pressButton(event, event.currentTarget.parentElement)}>
        {now.isSent && step === "send" ? `This application is ${job.status}` : `Next step: ${STEPS[step]}`}
      </h2>
      <div className="stack" onFocus={() => open(step)}>
        {step === "check" && <Check job={job} done={() => finish({ check: "yes" })} />}
        {step === "questions" && <Questions path={path} />}
        {step === "questions" && goOn({ questions: "yes" }, now.questions > 0)}
        {step === "wordings" && !now.wordings && <p>No wording waits for your approval.</p>}
        {step === "wordings" && <Proposals path={path} />}
        {step === "wordings" && goOn({ wordings: String(now.wordings) }, now.wordings > 0)}
        {(step === "look" || step === "download") && <VariantChoice {...{ variants, variant, choose }} />}
        {step === "look" && (
          <Look
            {...{ which, draft }}
            hasChanged={!!page && !!progress.look && progress.look !== page}
            done={() => finish({ look: page })}
          />
        )}
        {step === "download" && (
          <DownloadStep
            {...{ which, draft }}
            done={() => finish({ look: page, download: page })}
            lookAgain={() => open("look")}
          />
        )}
        {step === "send" && (
          <Send
            job={job}
            isSent={now.isSent}
            resume={built?.find((one) => one.document === "resume" && one.variant === variant)}
            done={() => finish({})}
          />
        )}
      </div>
    </section>
  );
}
