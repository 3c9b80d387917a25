# Temporal's dynamic configuration. A small cluster fires timers and hands out tasks sooner with these.
history.timerProcessorMaxTimeShift: [{value: 50ms}]
matching.numTaskqueueReadPartitions: [{value: 1}]
matching.numTaskqueueWritePartitions: [{value: 1}]
# It would call out to the network.
frontend.enableServerVersionCheck: [{value: false}]
