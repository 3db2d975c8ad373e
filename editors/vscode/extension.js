// Starts `fathom lsp`, which does all the work.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function start(files) {
  const settings = workspace.getConfiguration("fathom");
  const server = { command: settings.get("path"), args: ["lsp", ...settings.get("arguments")] };
  client = new LanguageClient("fathom", "fathom", server, {
    documentSelector: ["tlaplus", "tlaplus_cfg"].map((language) => ({ scheme: "file", language })),
    synchronize: { fileEvents: files },
  });
  return client.start();
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  const files = workspace.createFileSystemWatcher("**/*.{tla,cfg}");
  const restart = (change) => change.affectsConfiguration("fathom") && stop().then(() => start(files));
  context.subscriptions.push(files, workspace.onDidChangeConfiguration(restart));
  return start(files);
};

exports.deactivate = stop;
