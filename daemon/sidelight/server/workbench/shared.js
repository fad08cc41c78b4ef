/** The extension's view. This one path leads to it both in the checkout and, ending at the root, over HTTP. */

export * from "../../../../extension/view/answer.js";
export * from "../../../../extension/view/clicks.js";
export * from "../../../../extension/view/clipboard.js";
export * from "../../../../extension/view/controls.js";
export * from "../../../../extension/view/dom.js";
export * from "../../../../extension/view/download.js";
export * from "../../../../extension/view/groups.js";
export * from "../../../../extension/view/lists.js";
export * from "../../../../extension/view/marking.js";
export * from "../../../../extension/view/marks.js";
export * from "../../../../extension/view/notice.js";
export * from "../../../../extension/view/openers.js";
export * from "../../../../extension/view/paint.js";
export * from "../../../../extension/view/retention.js";
export * from "../../../../extension/view/star.js";
export * from "../../../../extension/view/strings.js";
export * from "../../../../extension/view/view.js";
