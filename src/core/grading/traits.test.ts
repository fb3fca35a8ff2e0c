import { expect, it } from 'vitest';
import { TRAITS } from './traits';

it('docs/traits.md lists the registry', async () => {
  const rows = Object.entries(TRAITS).map(([id, { name, unit, definition, ontology = '' }]) =>
    `| \`${id}\` | ${name} | ${unit} | ${definition} | ${ontology} |`.replaceAll('*', '\\*'),
  );
  const page = `# Traits

H is a fruit's length, W its width and A its area, with the stem end at the top. Shape traits follow Tomato Analyzer
in spirit; its versions disagree, so these formulas are Lyco's. Colour leaves out glare, the calyx and the rim.
Ontology ids are those of the Solanaceae Phenotype ontology.

| Id | Name | Unit | Definition | Ontology |
|---|---|---|---|---|
${rows.join('\n')}
`;
  await expect(page).toMatchFileSnapshot('../../../docs/traits.md');
});
