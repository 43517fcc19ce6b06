// The page's side of the worker.

import type { Answers, News, Question, Request } from "../messages";

export type OnProgress = (doing: string, done: number, all: number) => void;

export class Checker {
  private worker: Worker | null = null;
  private queue: Promise<unknown>;

  // Nothing is loaded before `ready`.
  constructor(
    ready: Promise<void>,
    private readonly onProgress: OnProgress,
  ) {
    this.queue = ready;
  }

  // It rejects with words for the student.
  ask<Asked extends Question>(question: Asked): Promise<Answers[Asked["kind"]]> {
    const answer = this.queue.then(() => this.send({ question, stuckRun: 0 }));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Answers[Asked["kind"]]>;
  }

  private send(request: Request): Promise<unknown> {
    const worker = (this.worker ??= new Worker("worker.js", { type: "module" }));
    let watchdog: number | undefined;
    return new Promise((resolve, reject) => {
      const dismiss = () => {
        worker.terminate();
        this.worker = null;
      };
      const fail = (reason: string) => {
        dismiss();
        reject(
          new Error(
            `The check could not be made: ${reason}. That is no verdict on your program. Try again, or in another browser.`,
          ),
        );
      };
      worker.onerror = () => {
        fail("this browser could not start it");
      };
      worker.onmessage = ({ data: news }: MessageEvent<News>) => {
        if (news.kind === "progress") this.onProgress(news.doing, news.done, news.all);
        if (news.kind === "answer") resolve(news.answer);
        if (news.kind === "refusal") reject(new Error(news.text));
        if (news.kind === "failure") fail(news.text);
        if (news.kind !== "running") return;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => {
          if (news.run === 0 || request.stuckRun !== 0) {
            fail("it took too long");
            return;
          }
          dismiss();
          resolve(this.send({ ...request, stuckRun: news.run }));
        }, news.milliseconds);
      };
      worker.postMessage(request);
    }).finally(() => {
      clearTimeout(watchdog);
    });
  }
}
