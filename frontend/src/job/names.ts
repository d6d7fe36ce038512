/** The fields that name a job, with their labels. */
export const JOB_NAMES = { position: "Position", company: "Company", location: "Location" } as const;
