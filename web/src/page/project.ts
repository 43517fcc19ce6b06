// A student's files, as values.

import type { Files, Source } from "../messages";

export interface Project {
  files: Files;
  // Those of the files that may be source, as text.
  sources: Source[];
  // It has changes that are in no file of the student's.
  isEdited: boolean;
  // Its one file was typed or pasted, so its name follows from what it holds.
  isUnnamed: boolean;
}

export function pasted(text: string, name = ""): Project {
  return withSource({ files: new Map(), sources: [], isEdited: false, isUnnamed: true }, name, { name, text });
}

export function isEmpty(project: Project): boolean {
  return project.sources.every((source) => source.text.trim() === "");
}

export function isPython(name: string): boolean {
  return /\.(py|ipynb)$/i.test(name);
}

export function baseName(name: string): string {
  return name.replace(/.*\//, "");
}

export function without(project: Project, name: string): Project {
  const files = new Map([...project.files].filter(([other]) => other !== name));
  return { ...project, files, sources: project.sources.filter((source) => source.name !== name) };
}

// It takes the place of the file called `former`, if there is one.
export function withSource(project: Project, former: string, source: Source): Project {
  const isKnown = project.sources.some((each) => each.name === former);
  return {
    ...project,
    files: without(project, former).files.set(source.name, new TextEncoder().encode(source.text)),
    sources: isKnown
      ? project.sources.map((each) => (each.name === former ? source : each))
      : [...project.sources, source],
    isEdited: true,
  };
}

function belongsTo(project: Project, { name, text }: Source, asked: string[]): boolean {
  const kin = project.sources.filter((source) => isPython(source.name) === isPython(name));
  if (kin.some((source) => baseName(source.name) === name)) return true;
  if (kin.length === 0) return false;
  if (asked.length > 1 && asked.some((each) => baseName(each) === name)) return true;
  if (!isPython(name))
    return !/\b_?t?main\s*\(/.test(text) && kin.some((source) => /\b_?t?main\s*\(/.test(source.text));
  const imports = (importer: string, file: string) =>
    (importer.match(/^\s*(import|from)\s.*/gm) ?? []).some((line) =>
      line.split(/\W+/).includes(baseName(file).replace(/\.\w+$/, "")),
    );
  return kin.some((source) => imports(source.text, name) || imports(text, source.name));
}

// Loose files that mend or complete the project join it, each in the place of its namesake. Anything else is a new one.
export function withGiven(project: Project, given: Project, asked: string[]): Project {
  if (project.isUnnamed || !given.sources.some((source) => belongsTo(project, source, asked))) return given;
  const folder = project.sources[0]?.name.replace(/[^/]*$/, "") ?? "";
  const placeOf = (name: string) =>
    [...project.files.keys()].find((known) => baseName(known) === name) ?? folder + name;
  const sources = new Map(project.sources.map(({ name, text }) => [name, text]));
  for (const { name, text } of given.sources) sources.set(placeOf(name), text);
  return {
    ...project,
    files: new Map([...project.files, ...[...given.files].map(([name, bytes]) => [placeOf(name), bytes] as const)]),
    sources: [...sources].map(([name, text]) => ({ name, text })),
    isEdited: project.isEdited && sources.size > given.sources.length,
  };
}
