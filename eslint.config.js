import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  // TypeScript knows each environment's globals.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['{wasm,web,bench,scripts}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
);
