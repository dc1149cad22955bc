// Starts `fwc lsp`. All that the extension does beyond colouring RON is done by that server.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** Restarts follow one another, so that two servers never run. */
let restarting = Promise.resolve();

async function start() {
  const settings = vscode.workspace.getConfiguration("fwc");
  const command = settings.get("path", "fwc");
  const folders = settings.get("folders", /** @type {string[]} */ ([]));
  // Sheets and translations are included because a rename edits them, and the server must see that before they are saved.
  const documentSelector = [{ scheme: "file", pattern: "**/*.{ron,json,jsonc,csv,tsv,po}" }];
  client = new LanguageClient("fwc", "fwc", { command, args: ["lsp", "--", ...folders] }, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    void vscode.window.showErrorMessage(`Cannot start "${command} lsp". Install fwc, or give its path in the setting fwc.path.`);
  }
}

async function stop() {
  const running = client;
  client = undefined;
  // A server that does not answer in time is killed, which is as good.
  await running?.dispose().catch(() => {});
}

function restart() {
  restarting = restarting.then(stop).then(start);
  return restarting;
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("fwc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("fwc")) void restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate: () => restarting.then(stop) };
