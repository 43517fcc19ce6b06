// Where this browser keeps work. A tab writes only to versions that it began, so it never overwrites another's.

import { delMany, entries, set } from "idb-keyval";

import { isEmpty, type Project } from "./project";

const MOST_VERSIONS = 60;

export interface Version extends Project {
  key: string;
  time: number;
}

export class Shelf {
  private readonly site = new URL(".", location.href).pathname;
  private key: string | null = null;

  // The newest first. A browser may refuse to store anything, as in a private window.
  async versions(): Promise<Version[]> {
    const all = await entries<string, Partial<Version> & Pick<Project, "files" | "sources">>().catch(() => []);
    return all
      .filter(([key]) => `${key} `.startsWith(`${this.site} `))
      .map(([key, kept]) => ({ time: 0, isEdited: false, isUnnamed: kept.files.has(""), ...kept, key }))
      .sort((a, b) => b.time - a.time);
  }

  // What this tab had before it was reloaded, or else the newest.
  async latest(): Promise<Version | undefined> {
    const versions = await this.versions();
    const own = this.session()?.getItem(this.site);
    const chosen = versions.find((version) => version.key === own) ?? versions[0];
    if (chosen) this.session()?.setItem(this.site, chosen.key);
    return chosen;
  }

  async earlierEdits(): Promise<Version[]> {
    const shown = this.key ?? this.session()?.getItem(this.site);
    return (await this.versions()).filter((version) => version.isEdited && version.key !== shown && !isEmpty(version));
  }

  // What has been kept so far stays as it is.
  beginVersion(): void {
    this.key = null;
  }

  async keep(project: Project): Promise<void> {
    const isNew = this.key === null;
    this.key ??= `${this.site} ${String(crypto.getRandomValues(new Uint32Array(2)))}`;
    this.session()?.setItem(this.site, this.key);
    await set(this.key, { ...project, time: Date.now() });
    if (isNew) await this.makeRoom();
  }

  // What is on the student's own disk too goes first.
  private async makeRoom(): Promise<void> {
    const others = (await this.versions()).filter((version) => version.key !== this.key);
    others.sort((a, b) => Number(b.isEdited) - Number(a.isEdited));
    await delMany(others.slice(MOST_VERSIONS).map((version) => version.key));
  }

  private session(): Storage | null {
    try {
      return sessionStorage;
    } catch {
      return null;
    }
  }
}
