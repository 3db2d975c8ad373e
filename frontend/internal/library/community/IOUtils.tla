---- MODULE IOUtils ----
IOEnv == Native
atoi(text) == Native

zeroPadN(n, width) == FoldSet(LAMBDA i, padded : "0" \o padded, ToString(n), 1..(width - Len(ToString(n))))

LOCAL ReadText(file) == Native
Deserialize(origin, options) ==
    CASE options.format = "TXT" -> [exitValue |-> 0, stdout |-> ReadText(origin), stderr |-> ""]

IOExec(command) == Unavailable
IOEnvExec(environment, command) == Unavailable
IOExecTemplate(template, arguments) == Unavailable
IOEnvExecTemplate(environment, template, arguments) == Unavailable
IOSerialize(v, file, compress) == Unavailable
IODeserialize(file, compressed) == Unavailable
Serialize(v, destination, options) == Unavailable
====
