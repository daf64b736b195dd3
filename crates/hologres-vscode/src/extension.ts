// Starts `hologres-with server`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const PATH_SETTING = "hologres-with.path";

// By name as well as by language, since other extensions give these files languages of their own.
const documentSelector = [
  { scheme: "file", pattern: "**/*.{sql,SQL,sql.*,ddl,fsql,flinksql,fql,java,kt,kts,scala,sc,py,md,markdown}" },
  { scheme: "file", language: "sql" },
  { scheme: "untitled", language: "sql" },
];

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const outputChannel = vscode.window.createOutputChannel("Hologres", { log: true });
  // One restart waits for the last, so that two servers never run.
  let started = start(outputChannel);
  const restart = () => (started = started.then(deactivate).then(() => start(outputChannel)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("hologres-with.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) void restart();
    }),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  const command = vscode.workspace.getConfiguration().get<string>(PATH_SETTING) || "hologres-with";
  const server = { command, args: ["server"] };
  client = new LanguageClient("hologres-with", "Hologres", server, { documentSelector, outputChannel });
  await client.start().catch(() => void askForPath(command));
}

async function askForPath(command: string): Promise<void> {
  const message = vscode.l10n.t("Could not start {0}. Install hologres-with, or set its path.", command);
  if (await vscode.window.showErrorMessage(message, vscode.l10n.t("Set the path"))) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
