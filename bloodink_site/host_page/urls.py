"""Routes for the host's page."""

from django.urls import path

from bloodink_site.host_page import backup_views, views

urlpatterns = [
    path("", views.show_page, name="host_page"),
    path("status/", views.show_status, name="host_status"),
    path("reach/", views.set_reach, name="host_reach"),
    path("network/", views.pick_network, name="host_network"),
    path("dean/", views.take_deans_seat, name="host_dean"),
    path("quit/", views.quit_server, name="host_quit"),
    path("backups/make/", backup_views.make_backup, name="host_backup"),
    path("backups/download/", backup_views.download_backup, name="host_download"),
    path("backups/upload/", backup_views.upload_backup, name="host_upload"),
    path("backups/restore/", backup_views.restore_backup, name="host_restore"),
]
