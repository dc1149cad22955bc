import js from "@eslint/js";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["extension.js"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "eqeqeq": "error", "no-var": "error", "prefer-const": "error" },
  },
];
