import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  envDir: false,
  build: {
    outDir: "../tailor/web/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licences.md" },
  },
});
