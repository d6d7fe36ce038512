import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../tailor/web/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licences.md" },
  },
});
