/** Each gives the text under a key, after storing `value` there if it is given. An empty text is not stored. */
const rememberedIn =
  (storage: () => Storage) =>
  (key: string, value?: string): string => {
    try {
      if (value) storage().setItem(key, value);
      else if (value === "") storage().removeItem(key);
      return storage().getItem(key) ?? "";
    } catch {
      return value ?? ""; // The browser allows no storage, or it is full.
    }
  };

export const remembered = rememberedIn(() => localStorage);
export const rememberedInTab = rememberedIn(() => sessionStorage);
