import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // TypeScript checks names, and knows those of the browser and of Node.
      "no-undef": "off",
      "eqeqeq": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // These are joined into one script, so a top-level name may be used only in another file.
    files: ["src/report/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Authors' text must stay text: use `el`." })),
      ],
    },
  },
];
