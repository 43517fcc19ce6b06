import type { News } from "../messages";

export function tell(news: News): void {
  self.postMessage(news);
}
