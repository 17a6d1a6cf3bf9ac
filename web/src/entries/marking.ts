// The marking page.

import { MarkingPage } from "../marking/page";

const host = document.querySelector<HTMLElement>("#marking");
if (host) new MarkingPage(host, JSON.parse(host.dataset.setup ?? ""));
