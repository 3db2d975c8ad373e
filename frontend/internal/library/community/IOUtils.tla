---- MODULE IOUtils ----
IOEnv == Unavailable
IOExec(command) == Unavailable
IOEnvExec(environment, command) == Unavailable
IOExecTemplate(template, arguments) == Unavailable
IOEnvExecTemplate(environment, template, arguments) == Unavailable
IOSerialize(v, file, compress) == Unavailable
IODeserialize(file, compressed) == Unavailable
Serialize(v, destination, options) == Unavailable
Deserialize(origin, options) == Unavailable
atoi(text) == Unavailable
====
