export const quoted = (texts: string[]) => texts.map((text) => `“${text}”`).join(", ");
