import typescript from "typescript-eslint";

export default [
  { ignores: ["eslint.config.js"] },
  ...typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { project: ["src/page/tsconfig.json", "src/worker/tsconfig.json", "build/tsconfig.json"] } } },
];
