# Runs a suite in four pods. The volume holds an unpacked release under fathom/, and the models under specs/.
apiVersion: batch/v1
kind: Job
metadata:
  name: fathom-suite
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A second try would give the same result, and one shard's failure should not stop the others.
  backoffLimitPerIndex: 0
  ttlSecondsAfterFinished: 86400
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
      containers:
        - name: fathom
          image: debian:12-slim
          # Kubernetes counts from 0 and fathom from 1. It turns $$ into $.
          command:
            - sh
            - -c
            - >-
              /models/fathom/bin/fathom suite /models/specs
              --shard "$$((JOB_COMPLETION_INDEX + 1))/4" --max-memory 4G --failures /scratch
              || { cat /scratch/*.txt; exit 1; }
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {cpu: "2", memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: models, mountPath: /models, readOnly: true}
            - {name: scratch, mountPath: /scratch}
      volumes:
        - name: models
          persistentVolumeClaim: {claimName: models, readOnly: true}
        - name: scratch
          emptyDir: {}
